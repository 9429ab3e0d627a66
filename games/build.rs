fn main() {
    // The games are embedded, and the compiler does not know to look at them again.
    println!("cargo::rerun-if-changed=.");
}
