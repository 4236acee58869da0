description: No launch or host cost; everything fuses and overlaps
software:
  launch:
    capture: all
