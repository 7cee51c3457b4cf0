package render

// ReadCatalogue lets a test print in a language of its own.
var ReadCatalogue = readCatalogue
