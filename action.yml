name: kit-rt
description: Set up kit-rt, restore or install a tuple's toolchain, restore the build cache, and run one shard of the cases.

inputs:
  tuple:
    description: Tuples, or the groups all, boards, musl and ports, separated by commas. By default those in kit-rt.json.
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
    description: Whether to keep kit-rt, the toolchain and the build cache between runs, "true" or "false".
    default: 'true'
  run-tests:
    description: With "false", the action only puts the command kit-rt on the path, for later steps.
    default: 'true'

runs:
  using: composite
  steps:
    - name: Find what kit-rt lacks
      id: self
      shell: bash
      env:
        RUN_TESTS: ${{ inputs.run-tests }}
      run: |
        if [ "$RUN_TESTS" != true ] && [ "$RUN_TESTS" != false ]; then
          echo '::error::The input "run-tests" must be "true" or "false".'
          exit 2
        fi
        cd "$GITHUB_ACTION_PATH"
        node -e '
          const least = require("./package.json").engines.node.replace(">=", "");
          process.exit(process.versions.node.localeCompare(least, "en", { numeric: true }) < 0 ? 1 : 0);
        ' 2> /dev/null || echo 'lacks-node=true' >> "$GITHUB_OUTPUT"

        # A checkout of kit-rt is not built yet; the package is.
        if [ -f dist/bin/kit-rt.js ]; then exit 0; fi
        command -v npm > /dev/null || echo 'lacks-node=true' >> "$GITHUB_OUTPUT"
        # A branch or a tag can move, so the key comes from the sources.
        digest=$(find package.json package-lock.json runner scripts -type f -print0 |
          LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c 1-16)
        {
          echo "build-key=kit-rt-itself-$digest"
          echo "build-dir=$RUNNER_TEMP/kit-rt-itself"
        } >> "$GITHUB_OUTPUT"

    - name: Set up Node
      if: steps.self.outputs.lacks-node
      uses: actions/setup-node@v5
      with:
        node-version: 22
        package-manager-cache: false

    - name: Restore kit-rt
      id: itself
      if: steps.self.outputs.build-key && inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.self.outputs.build-dir }}
        key: ${{ steps.self.outputs.build-key }}

    - name: Build kit-rt, and put it on the path
      shell: bash
      env:
        BUILT: ${{ steps.self.outputs.build-dir }}
        IS_RESTORED: ${{ steps.itself.outputs.cache-hit }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ "$IS_RESTORED" = true ]; then
          cp -R "$BUILT/." .
        elif [ -n "$BUILT" ]; then
          node scripts/prepare.js
          rm -rf "$BUILT"
          mkdir "$BUILT"
          # Every other library is bundled into dist.
          cp -RL --parents dist node_modules/tinypool "$BUILT"
        fi
        # The command names its Node, since a later step may put an older one on the path.
        bin=$RUNNER_TEMP/kit-rt-bin
        mkdir -p "$bin"
        printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' \
          "$(node -p process.execPath)" "$PWD/dist/bin/kit-rt.js" > "$bin/kit-rt"
        chmod +x "$bin/kit-rt"
        echo "$bin" >> "$GITHUB_PATH"

    - name: Save kit-rt
      if: steps.itself.outcome == 'success' && steps.itself.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.self.outputs.build-dir }}
        key: ${{ steps.self.outputs.build-key }}

    - name: Find what the toolchain lacks
      id: plan
      if: inputs.run-tests == 'true'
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
      if: inputs.run-tests == 'true' && (steps.toolchain.outputs.cache-hit != 'true' || inputs.install == 'system')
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
      if: inputs.run-tests == 'true' && inputs.cache == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.cache-dir }}
        key: ${{ steps.plan.outputs.cache-key }}-${{ github.sha }}
        restore-keys: ${{ steps.plan.outputs.cache-key }}-

    - name: Run the cases
      if: inputs.run-tests == 'true'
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
