name: s3dref
description: Installs s3dref, runs it, and attaches its report

inputs:
  args:
    description: What to run, such as `test scenes`. Quotes group words, and nothing is expanded. Empty only installs.
    default: ''
  browser:
    description: Set to true to install the browser parts, for recipes and the ruffle and openfl backends
    default: 'false'
  artifact:
    description: The name of the attached report. Each job of a run needs its own.
    default: s3dref-report
  from:
    description: A folder or URL with the archives and their SHA256SUMS. By default, the release of this Action's version.
    default: ''

outputs:
  report:
    description: The folder with report.html, summary.md and junit.xml
    value: ${{ steps.run.outputs.report }}

# Inputs reach the scripts through the environment, so that they stay text.
runs:
  using: composite
  steps:
    - name: Install s3dref
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install"'
      env:
        INPUT_FROM: ${{ inputs.from }}
        INPUT_BROWSER: ${{ inputs.browser }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - name: Run s3dref
      id: run
      if: inputs.args != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/run"'
      env:
        INPUT_ARGS: ${{ inputs.args }}
    - name: Attach the report
      if: ${{ !cancelled() && steps.run.outputs.report != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.run.outputs.report }}
