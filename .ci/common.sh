# shellcheck shell=bash
# Shared by the project's scripts: the packages that each job needs, and helper functions.

# shellcheck disable=SC2034 # The scripts that read this file use them.
BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libboost-dev librange-v3-dev libhwy-dev libcli11-dev
  libfmt-dev libisal-dev libzstd-dev liblzma-dev libbz2-dev libpcre2-dev libsimdjson-dev libutf8proc-dev
  libutfcpp-dev libarchive-dev nettle-dev zlib1g-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3 gzip zstd xz-utils
  bzip2)
CLANG_PACKAGES=(clang-19 libclang-rt-19-dev)
PROJECT_ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs any of the named packages that are missing. It does not read standard input or write to
# standard output.
need() {
  if ! command -v apt-get >/dev/null; then
    [[ -e build/CMakeCache.txt ]] || echo "this needs what Debian packages as: $*" >&2
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "installing ${missing[*]}" >&2
  {
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } </dev/null >&2
}

# Configures the build directory $1 with the remaining arguments as CMake options. A new directory
# uses Ninja if that is installed.
configure() {
  local directory=$1 generator=()
  shift
  if [[ ! -e $directory/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B "$directory" --log-level=WARNING "${generator[@]}" "$@"
}

# Builds the targets given by the remaining arguments in the directory $1, or all targets if none is
# given.
build() {
  local directory=$1
  shift
  cmake --build "$directory" --parallel "$(nproc)" ${1:+--target "$@"}
}

# Configures and builds the directory $1 with Clang and the sanitizers $2. Any remaining arguments
# are the targets to build.
build_sanitized() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${CLANG_PACKAGES[@]}"
  configure "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DUNTWIST_TESTS=ON \
    -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only' -DUNTWIST_WERROR=ON -DUNTWIST_SANITIZE="$2"
  build "$1" "${@:3}"
}

# Creates a Python environment in the directory $1 and installs the packages given by the remaining
# arguments. Does nothing if the environment already has them.
python_environment() {
  local directory
  directory=$(realpath -m "$1")
  ! grep -qsxF "${*:2}" "$directory/packages" || return 0
  rm -rf "$directory"
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$directory" --override-channels -c conda-forge python=3.12 pip "${@:2}"
  else
    need python3 python3-dev python3-venv
    python3 -m venv "$directory"
    "$directory/bin/python" -m pip install -q "${@:2}"
  fi >&2
  echo "${*:2}" >"$directory/packages"
}

# Installs the tools that build and check the Python package into $PYTHON_TOOLS, and sets
# PYTHON_OPTIONS to the CMake options that build the extension module.
need_python_tools() {
  PYTHON_TOOLS=$PWD/build-python/tools
  python_environment "$PYTHON_TOOLS" "nanobind>=2.5,<3" scikit-build-core auditwheel patchelf mypy polars
  PYTHON_OPTIONS=(-DUNTWIST_PYTHON=ON -DPython_EXECUTABLE="$PYTHON_TOOLS/bin/python"
    -Dnanobind_DIR="$("$PYTHON_TOOLS/bin/python" -m nanobind --cmake_dir)")
}

# Turns the directory $1 into a git repository with all of its files in one commit.
commit_all() {
  git -C "$1" init -q -b main
  git -C "$1" add -A
  git -C "$1" -c user.name=test -c user.email=test@example.invalid commit -qm 'The source'
}

# Prints the copyright notices of the libraries and word lists that a package may bundle.
print_notices() {
  local package
  for package in libc6 libstdc++6 "${BUILD_PACKAGES[@]}"; do
    [[ ($package == lib* || $package == *-dev) && -e /usr/share/doc/$package/copyright ]] || continue
    printf '==== %s\n\n%s\n\n' "$package" "$(<"/usr/share/doc/$package/copyright")"
  done
  printf '==== SCOWL\n\n%s\n' "$(<"$PROJECT_ROOT/data/SCOWL-copyright")"
}
