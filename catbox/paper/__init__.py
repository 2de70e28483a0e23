"""Things to print, as true-scale PDFs."""
