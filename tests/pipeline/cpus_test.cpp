// Tests reading the CPU quota from a fake /proc and /sys.

#include "pipeline/engine/cpus.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace untwist {
namespace {

/// The paths in `files` are relative to /sys/fs/cgroup.
std::optional<std::size_t> quota_with(const std::string& memberships,
                                      const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "untwist-" + std::to_string(getpid());
  const auto write = [&](const std::string& path, const std::string& text) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  };
  write("proc/self/cgroup", memberships);
  for (const auto& [path, text] : files) write("sys/fs/cgroup/" + path, text);
  const auto quota = cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

TEST(CpuQuota, IsRoundedUp) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "50000 100000"}}), 1);
}

TEST(CpuQuota, IsTheLeastOnTheWayUp) {
  EXPECT_EQ(quota_with("0::/a/b:c/d", {{"a/cpu.max", "800 100"},
                                       {"a/b:c/cpu.max", "300 100"},
                                       {"a/b:c/d/cpu.max", "max 100"}}),
            3);
}

TEST(CpuQuota, OfVersion1InAContainerThatIsToldItsPathOnTheHost) {
  EXPECT_EQ(quota_with("3:cpuset:/x\n2:cpu,cpuacct:/docker/1\n0::/",
                       {{"cpu/cpu.cfs_quota_us", "250"}, {"cpu/cpu.cfs_period_us", "100"}}),
            3);
}

TEST(CpuQuota, MayBeNone) {
  EXPECT_FALSE(quota_with("0::/", {{"cpu.max", "max 100000"}}));
  EXPECT_FALSE(
      quota_with("1:cpu:/", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "9"}}));
  EXPECT_FALSE(quota_with("", {}));
}

}  // namespace
}  // namespace untwist
