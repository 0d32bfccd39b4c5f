//! Prints the range of each value in a `.clif` file: `cargo run --example ranges inputs/count.clif`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a .clif file")?;
    print!("{}", regionflow_cranelift::report(&std::fs::read_to_string(path)?)?);
    Ok(())
}
