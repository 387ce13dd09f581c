#!/usr/bin/env bash
# Runs every pair and check on Arm64: natively on such a machine, and under qemu-user on x64 Debian or Ubuntu.
# Usage: tests/Benchmarks/arm64.sh [--record] [RULE...]
set -euo pipefail
cd "$(dirname "$0")/../.."

benchmarks() { dotnet run --project tests/Benchmarks -f net10.0 -- "$@"; }

case $(uname -m) in
  aarch64 | arm64) benchmarks verify "$@"; exit ;;
esac

packages=(qemu-user libc6-arm64-cross libstdc++6-arm64-cross gcc libc6-dev)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi

# The runtime also needs ICU and OpenSSL, which have no cross packages. They are unpacked here, with package lists of
# their own, so that the system does not gain a second architecture.
libraries=$PWD/artifacts/benchmarks/arm64-libraries
if [ ! -d "$libraries" ]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work/lists/partial" "$(dirname "$libraries")"
  apt=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o Dir::State::status=/dev/null)

  # Ubuntu keeps Arm64 packages on a mirror of their own.
  if grep -qs '^ID=ubuntu$' /etc/os-release; then
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    key=/usr/share/keyrings/ubuntu-archive-keyring.gpg
    echo "deb [signed-by=$key] http://ports.ubuntu.com/ubuntu-ports $release main" >"$work/sources.list"
    apt+=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null)
  fi

  apt-get "${apt[@]}" update
  mapfile -t names < <(apt-cache "${apt[@]}" depends libicu-dev libssl-dev |
    grep -oE 'lib(icu|ssl)[0-9][0-9a-z]*' | sort -u)
  (cd "$work" && apt-get "${apt[@]}" download "${names[@]}")
  for package in "$work"/*.deb; do dpkg-deb -x "$package" "$work/root"; done
  mv "$work/root" "$libraries"
fi

benchmarks emulate "$@"
