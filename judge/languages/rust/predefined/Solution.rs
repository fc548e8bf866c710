pub struct Solution;
