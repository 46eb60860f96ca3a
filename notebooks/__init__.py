"""The workbook. This file lets `islr6 init` find the folder in any kind of install."""
