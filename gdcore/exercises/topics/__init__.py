"""One file a lesson. Every file here is found by itself, through its EXERCISES list."""
