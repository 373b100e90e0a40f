fn main() -> std::io::Result<()> {
    // Loading libgcc_s takes longer than answering a line, and only its unwinder would be used.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    fact_tables::build::compile_tables()
}
