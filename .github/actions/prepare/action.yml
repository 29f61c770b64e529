name: Prepare
description: Python, and on macOS the packages that make would only name.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.12" # The last for which all that the tests need has wheels.
    - if: runner.os == 'macOS'
      run: brew install cmake gmp ninja nlohmann-json pari pugixml
      shell: bash
