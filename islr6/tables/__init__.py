"""From a bundled data set or a file of your own to the X and y that a method takes."""
