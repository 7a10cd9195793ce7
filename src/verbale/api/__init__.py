"""The public functions, which `import verbale` offers. Each command calls the function of its name."""
