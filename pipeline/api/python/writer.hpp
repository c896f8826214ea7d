// A C++ stream buffer that writes through a Python function.
#pragma once

#include <nanobind/nanobind.h>

#include <exception>
#include <streambuf>

namespace untwist::python {

/// Any thread may write, without the GIL. It takes only whole strings, as the library gives them.
class WriteBuffer final : public std::streambuf {
 public:
  explicit WriteBuffer(nanobind::handle write) : write_(write) {}

  /// Throws what the function has raised, if anything. The stream only knows that it failed.
  void pass_on_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override try {
    const nanobind::gil_scoped_acquire held;
    write_(nanobind::bytes(bytes, size));
    return size;
  } catch (const nanobind::python_error&) {
    failure_ = std::current_exception();
    return 0;
  }

  nanobind::handle write_;
  std::exception_ptr failure_;
};

}  // namespace untwist::python
