fn main() -> std::io::Result<()> {
    // Loading libgcc_s takes longer than answering a line, and only its unwinder would be used.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
        // At a fixed address there are no relocations to apply, which would dirty a dozen pages at each start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    fact_tables::build::compile_tables()
}
