"""The experiments of CNSGL and DepressionX, run on the product's own classes."""
