# shellcheck shell=bash
# Sourced after setup.sh: installs the tools of package.json in the build folder, as $node_modules.

require_version Node.js 26 node --version
node_modules=${build:?}/node/node_modules
if ! cmp --silent "${root:?}/verify/book/package-lock.json" "$node_modules/installed.json"; then
    mkdir -p "$build/node"
    cp "$root"/verify/book/package{,-lock}.json "$build/node"
    npm ci --prefix "$build/node" --ignore-scripts --no-audit --no-fund --loglevel=error
    cp "$root/verify/book/package-lock.json" "$node_modules/installed.json"
fi
