// Times the workloads of `untwist bench`, and prints the results.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/console.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::cli {

/// Measures workloads at each thread count. It prints each row as soon as it is measured, or all
/// rows as JSON at the end.
class BenchTable {
 public:
  /// `subject` describes the input in the heading.
  BenchTable(const Arguments& arguments, std::string_view subject);

  /// Starts the rows for one shape of input. `baseline` has such input and no cipher.
  void start_group(std::string_view shape, const Workload& baseline);
  void add(std::string_view cipher, const Workload& workload);
  /// Explains the columns or prints the JSON, and warns if the machine was busy.
  void close(Console& console) const;

 private:
  struct Rates {
    double median;  ///< In MB/s, as are the next two.
    double slowest;
    double fastest;
    double records_per_second;
  };
  struct Row {
    std::string cipher;
    std::string_view shape;
    std::size_t threads;
    Rates rates;
    double baseline;
  };

  Rates measure(const Workload& workload, std::size_t threads) const;
  void check_load();
  std::string as_json(double cpu_share) const;

  JobOptions job_;
  std::size_t runs_;
  bool json_;
  bool is_generated_;
  std::string_view shape_;
  std::map<std::size_t, double> baselines_;  ///< The group's baseline in MB/s, by thread count.
  std::vector<Row> rows_;
  std::vector<double> cpu_shares_;
};

}  // namespace untwist::cli
