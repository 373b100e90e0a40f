fn main() -> std::io::Result<()> {
    fact_tables::build::compile_tables()
}
