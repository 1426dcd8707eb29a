"""What every setting is built from: the base model, conditions, training sizes and limits."""
