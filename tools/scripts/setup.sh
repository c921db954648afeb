# shellcheck shell=bash
# Set-up for Debian and Ubuntu, shared by the scripts that source it from the repository's root.

build_dir=${MIKAMI_BUILD:-build}
# OpenMP's idle threads otherwise spin, which slows a run many times on a machine that is shared.
export OMP_WAIT_POLICY=passive

# Installs those of the named packages that are missing.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)); then as_root=(sudo); fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs what the build needs and runs CMake, which gets the arguments. CMake takes a CUDA
# toolkit if it finds one.
configure() {
  install_packages g++ cmake ninja-build python3 libboost-dev libcli11-dev libfmt-dev \
    libspdlog-dev nlohmann-json3-dev zlib1g-dev libpng-dev libstb-dev libgtest-dev libgmock-dev
  CMAKE_GENERATOR=Ninja cmake -S . -B "$build_dir" "$@"
}

build() {
  cmake --build "$build_dir" --parallel "$(nproc)" --target "$1"
}
