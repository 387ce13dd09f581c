#!/usr/bin/env bash
# Runs every entry of the table of intrinsics on x64, with no SIMD and on Arm64 under qemu-user, and fails unless the
# form and the real instruction give the same bits on all three. It needs Debian or Ubuntu, like
# tests/Benchmarks/arm64.sh. On an Arm64 machine the tests themselves run the entries, with and without SIMD.
set -euo pipefail
cd "$(dirname "$0")/../../.."

[ "${1:-}" = --after-tests ] || dotnet test tests/Rules --filter IntrinsicTableTests
case $(uname -m) in
  aarch64 | arm64) exit ;;
esac

libraries=$PWD/artifacts/benchmarks/arm64-libraries/usr/lib/aarch64-linux-gnu
[ -d "$libraries" ] || tests/Benchmarks/arm64.sh HR5001

# The tests leave the program and its results on x64. An empty self-contained project supplies the Arm64 runtime.
forms=$PWD/artifacts/forms/net10.0
host=$(mktemp -d)
trap 'rm -rf "$host"' EXIT
echo 'return 1;' >"$host/Program.cs"
cat >"$host/Forms.csproj" <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework></PropertyGroup>
</Project>
END
dotnet publish "$host" -r linux-arm64 --self-contained -o "$host/out" -p:NuGetAudit=false -v q
cp "$forms/Forms.dll" "$host/out"

cd "$forms"
qemu-aarch64 -cpu neoverse-n1 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries" \
  -E DOTNET_EnableWriteXorExecute=0 -E DOTNET_TieredCompilation=0 \
  "$host/out/Forms" arm64.txt native.txt software.txt
