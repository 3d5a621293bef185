mod count;

pub fn run() {
    let algebra = rangefold::FillOnly(count::Count);
    assert!(rangefold::laws::check(&algebra, &[false, true], &[]).is_ok());
    assert_eq!(rangefold::DenseTree::new(algebra, 9, true).fold(2..), 7);
}
