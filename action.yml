name: kit-rt
description: Install a tuple's toolchain, restore the build cache, and run one shard of the cases.

inputs:
  tuple:
    description: Tuples, separated by commas, or "all". By default those in kit-rt.json.
    default: ''
  shard:
    description: The part to run, such as 2/4. By default everything.
    default: ''
  args:
    description: Further arguments of "kit-rt test". Quotes group words; nothing is expanded.
    default: ''
  config:
    description: The config file. By default the nearest kit-rt.json.
    default: ''
  out:
    description: The results folder.
    default: results
  working-directory:
    description: Where kit-rt runs, and where the paths in the other inputs start.
    default: .
  cache:
    description: Whether to keep the build cache between runs, "true" or "false".
    default: 'true'

runs:
  using: composite
  steps:
    - name: Set up kit-rt and the toolchain
      id: setup
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TUPLE: ${{ inputs.tuple }}
        CONFIG: ${{ inputs.config }}
        INPUTS: ${{ toJSON(inputs) }}
      run: |
        kit_rt="$GITHUB_ACTION_PATH/dist/bin/kit-rt.js"
        # A checkout of kit-rt is not built yet; the package is.
        [ -f "$kit_rt" ] || node "$GITHUB_ACTION_PATH/scripts/prepare.js"
        node "$kit_rt" setup --yes ${TUPLE:+"--tuple=$TUPLE"} ${CONFIG:+"--config=$CONFIG"}
        # A digest, because a cache key may hold no comma.
        digest=$(sha256sum <<< "$INPUTS" | cut -c 1-16)
        {
          echo "cache-key=kit-rt-$RUNNER_ARCH-$digest"
          echo "cache-dir=$RUNNER_TEMP/kit-rt-cache"
        } >> "$GITHUB_OUTPUT"

    - name: Restore the build cache
      id: restore
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.setup.outputs.cache-dir }}
        key: ${{ steps.setup.outputs.cache-key }}-${{ github.sha }}
        restore-keys: ${{ steps.setup.outputs.cache-key }}-

    - name: Run the cases
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TUPLE: ${{ inputs.tuple }}
        SHARD: ${{ inputs.shard }}
        ARGS: ${{ inputs.args }}
        CONFIG: ${{ inputs.config }}
        OUT: ${{ inputs.out }}
        KIT_RT_CACHE_DIR: ${{ steps.setup.outputs.cache-dir }}
      run: |
        # xargs splits at spaces and quotes, and runs none of the text. An open quote ends the step.
        xargs --no-run-if-empty printf '%s\0' <<< "$ARGS" > "$RUNNER_TEMP/kit-rt-args"
        mapfile -d '' -t args < "$RUNNER_TEMP/kit-rt-args"
        exec node "$GITHUB_ACTION_PATH/dist/bin/kit-rt.js" test "--out=$OUT" \
          ${TUPLE:+"--tuple=$TUPLE"} ${SHARD:+"--shard=$SHARD"} ${CONFIG:+"--config=$CONFIG"} \
          "${args[@]}"

    # Also after a failure, since the next push builds most of the same programs.
    - name: Save the build cache
      if: always() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.setup.outputs.cache-dir }}
        key: ${{ steps.setup.outputs.cache-key }}-${{ github.sha }}
