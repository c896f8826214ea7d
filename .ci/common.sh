# shellcheck shell=bash
# What the project's scripts share: the packages that each job needs, and how to get them.

# shellcheck disable=SC2034 # The scripts that read this file use them.
BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libboost-dev librange-v3-dev libhwy-dev libcli11-dev
  libfmt-dev libisal-dev libzstd-dev liblzma-dev libbz2-dev libpcre2-dev libsimdjson-dev libutf8proc-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3 gzip zstd xz-utils
  bzip2)
CLANG_PACKAGES=(clang-19 libclang-rt-19-dev)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. It leaves standard input and output alone.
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

# Configures the build folder $1 with the options after it. A new one uses Ninja if there is one.
configure() {
  local folder=$1 generator=()
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B "$folder" --log-level=WARNING "${generator[@]}" "$@"
}

# Builds the folder $1: the targets after it, or all.
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" ${1:+--target "$@"}
}

# Configures and builds the folder $1 with Clang and the sanitizers $2.
build_sanitized() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${CLANG_PACKAGES[@]}"
  configure "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DUNTWIST_TESTS=ON \
    -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only' -DUNTWIST_WERROR=ON -DUNTWIST_SANITIZE="$2"
  build "$1" "${@:3}"
}
