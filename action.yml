name: rulelint
description: Check what coding agents really load from the rule files, and show how a pull request changes their prompts
branding:
  icon: check-circle
  color: blue

inputs:
  working-directory:
    description: The folder in which the agents are opened
    default: .
  agents:
    description: Agents to check, with commas between them; by default those in the config or in use
    default: ""
  fail-on:
    description: The lowest level that fails the step (error, warning, note or never); by default as in the config
    default: ""
  max-tokens:
    description: The most tokens that the project's files may cost an agent at launch; by default as in the config
    default: ""
  base:
    description: The revision with which the summary compares the prompts; by default what the pull request is merged into; empty for no comparison
    default: ${{ github.event.pull_request.base.sha }}

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run.sh" key'
    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/rulelint
        key: rulelint-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run.sh" install'
    # actions/cache by itself would save at the end of the job, and only if there were no findings.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/rulelint
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run.sh" check'
      env:
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
        INPUT_BASE: ${{ inputs.base }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
