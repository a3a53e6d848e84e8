"""What the labs share: one style, the common views and the common sliders."""
