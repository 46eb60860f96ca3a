"""The bundled data sets, as a package so that importlib.resources finds them."""
