function kindOf(value) {
  return typeof value;
}
