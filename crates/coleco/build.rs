fn main() {
    // The firmware's source is embedded, and the compiler does not know to look at it again.
    println!("cargo::rerun-if-changed=firmware");
}
