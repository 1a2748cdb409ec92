"""What a builder needs: `generator` makes the files in `generated` from the pin map and dimensions.toml. Private."""
