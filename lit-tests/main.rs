//! Runs every `.test` file in this folder.

fn main() {
    // The test of `lit.cfg.py` suites needs python3 and LLVM's `lit` package, so it is opt-in.
    let has_python_lit = std::env::var_os("OBJLIT_TEST_PYTHON").is_some();
    objlit::suite("lit-tests").feature("python-lit", has_python_lit).run();
}
