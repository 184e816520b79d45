name: reporeins
description: Checks that the agents' files match their source, runs the gates, and annotates what fails.

inputs:
  directory:
    description: The folder that holds .reporeins/.
    default: .
  gates:
    description: The gates to run, separated by spaces, or "all" or "none".
    default: all
  plugins:
    description: Further plugins that the project needs, as pip requirements, one a line.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.14"
        update-environment: false

    - id: install
      name: Install reporeins from this action's checkout
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PLUGINS: ${{ inputs.plugins }}
      run: |
        venv=$RUNNER_TEMP/reporeins
        "$PYTHON" -I -m venv --clear "$venv"
        if [ "$RUNNER_OS" = Windows ]; then bin=$venv/Scripts; else bin=$venv/bin; fi
        packages=("$GITHUB_ACTION_PATH")
        while read -r line; do [ -z "$line" ] || packages+=("$line"); done <<< "$PLUGINS"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "${packages[@]}"
        echo "program=$bin/reporeins" >> "$GITHUB_OUTPUT"

    - name: Check the outputs and run the gates
      shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        GATES: ${{ inputs.gates }}
      run: |
        status=0
        "$PROGRAM" check --full --github || status=$?
        read -r -d '' -a gates <<< "$GATES" || true
        case ${gates[*]} in
          none) ;;
          all) "$PROGRAM" gate --github || status=$? ;;
          *) "$PROGRAM" gate --github "${gates[@]}" || status=$? ;;
        esac
        exit "$status"
