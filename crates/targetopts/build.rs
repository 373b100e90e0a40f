fn main() -> std::io::Result<()> {
    let variable = |name| std::env::var(name).unwrap_or_default();
    if variable("TARGET").ends_with("-linux-gnu") && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        // Loading libgcc_s takes longer than answering a line, and only its unwinder would be used.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
        // At a fixed address there is nothing to relocate, which would dirty a dozen pages at each start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    fact_tables::build::compile_tables()
}
