fn main() -> std::io::Result<()> {
    println!("cargo::rustc-env=BUILT_FOR={}", std::env::var("TARGET").unwrap_or_default());
    fact_tables::build::compile_tables()
}
