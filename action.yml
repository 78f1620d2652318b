name: kit-rt
description: Restore or install a tuple's toolchain, restore the build cache, and run one shard of the cases.

inputs:
  tuple:
    description: Tuples, separated by commas, "all" or "boards". By default those in kit-rt.json.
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
  packages:
    description: Debian packages that the tests need, separated by commas. By default those in kit-rt.json.
    default: ''
  out:
    description: The results folder.
    default: results
  working-directory:
    description: Where kit-rt runs, and where the paths in the other inputs start.
    default: .
  install:
    description: Where missing tools go. "user" is kit-rt's own folder, which is cached; "system" takes sudo.
    default: user
  cache:
    description: Whether to keep the toolchain and the build cache between runs, "true" or "false".
    default: 'true'

runs:
  using: composite
  steps:
    - name: Find what the toolchain lacks
      id: plan
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TUPLE: ${{ inputs.tuple }}
        CONFIG: ${{ inputs.config }}
        PACKAGES: ${{ inputs.packages }}
        INSTALL: ${{ inputs.install }}
        CACHE: ${{ inputs.cache }}
        INPUTS: ${{ toJSON(inputs) }}
      run: |
        if [ "$INSTALL" != user ] && [ "$INSTALL" != system ]; then
          echo '::error::The input "install" must be "user" or "system".'
          exit 2
        fi
        kit_rt="$GITHUB_ACTION_PATH/dist/bin/kit-rt.js"
        # A checkout of kit-rt is not built yet; the package is.
        [ -f "$kit_rt" ] || node "$GITHUB_ACTION_PATH/scripts/prepare.js"
        # Keys are digests, because a cache key may hold no comma.
        key_of() { echo "$RUNNER_ARCH-$(sha256sum | cut -c 1-16)"; }
        {
          echo "cache-key=kit-rt-$(key_of <<< "$INPUTS")"
          echo "cache-dir=$RUNNER_TEMP/kit-rt-cache"
        } >> "$GITHUB_OUTPUT"

        # A runner that keeps its files may have an install already, which a restore would mix up.
        folder=${XDG_DATA_HOME:-$HOME/.local/share}/kit-rt/packages
        if [ "$CACHE" != true ] || [ -e "$folder" ]; then exit 0; fi
        missing=$(node "$kit_rt" setup --user --dry-run \
          ${TUPLE:+"--tuple=$TUPLE"} ${CONFIG:+"--config=$CONFIG"} ${PACKAGES:+"--packages=$PACKAGES"})
        if [[ $missing != *'Would install'* ]]; then exit 0; fi
        # The project's packages go into that folder wherever the tools go.
        if [ "$INSTALL" = system ] && [[ $missing != *'a sysroot for'* ]]; then exit 0; fi
        system="$INSTALL $(cat /etc/os-release) ${ImageVersion:-} $(node "$kit_rt" --version)"
        {
          echo "toolchain-key=kit-rt-toolchain-$(key_of <<< "$system $missing")"
          echo "toolchain-dir=$folder"
        } >> "$GITHUB_OUTPUT"

    - name: Restore the toolchain
      id: toolchain
      if: steps.plan.outputs.toolchain-key
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.toolchain-dir }}
        key: ${{ steps.plan.outputs.toolchain-key }}

    - name: Install the toolchain
      if: steps.toolchain.outputs.cache-hit != 'true' || inputs.install == 'system'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TUPLE: ${{ inputs.tuple }}
        CONFIG: ${{ inputs.config }}
        PACKAGES: ${{ inputs.packages }}
        USER_FLAG: ${{ inputs.install == 'user' && '--user' || '' }}
      run: |
        node "$GITHUB_ACTION_PATH/dist/bin/kit-rt.js" setup --yes ${USER_FLAG:+"$USER_FLAG"} \
          ${TUPLE:+"--tuple=$TUPLE"} ${CONFIG:+"--config=$CONFIG"} ${PACKAGES:+"--packages=$PACKAGES"}

    - name: Save the toolchain
      if: steps.plan.outputs.toolchain-key && steps.toolchain.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.toolchain-dir }}
        key: ${{ steps.plan.outputs.toolchain-key }}

    - name: Restore the build cache
      id: restore
      if: inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.cache-dir }}
        key: ${{ steps.plan.outputs.cache-key }}-${{ github.sha }}
        restore-keys: ${{ steps.plan.outputs.cache-key }}-

    - name: Run the cases
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TUPLE: ${{ inputs.tuple }}
        SHARD: ${{ inputs.shard }}
        ARGS: ${{ inputs.args }}
        CONFIG: ${{ inputs.config }}
        PACKAGES: ${{ inputs.packages }}
        OUT: ${{ inputs.out }}
        KIT_RT_CACHE_DIR: ${{ steps.plan.outputs.cache-dir }}
      run: |
        # xargs splits at spaces and quotes, and runs none of the text. An open quote ends the step.
        xargs --no-run-if-empty printf '%s\0' <<< "$ARGS" > "$RUNNER_TEMP/kit-rt-args"
        mapfile -d '' -t args < "$RUNNER_TEMP/kit-rt-args"
        exec node "$GITHUB_ACTION_PATH/dist/bin/kit-rt.js" test "--out=$OUT" --junit-locations \
          ${TUPLE:+"--tuple=$TUPLE"} ${SHARD:+"--shard=$SHARD"} ${CONFIG:+"--config=$CONFIG"} \
          ${PACKAGES:+"--packages=$PACKAGES"} "${args[@]}"

    # Also after a failure, since the next push builds most of the same programs.
    - name: Save the build cache
      if: always() && steps.restore.outcome == 'success' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.cache-dir }}
        key: ${{ steps.plan.outputs.cache-key }}-${{ github.sha }}
