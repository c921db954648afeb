#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "router/backend/backend.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {

/// An array in a back end's memory.
template <class T>
class Buffer {
 public:
  explicit Buffer(Backend& backend, size_t size = 0) : backend_(&backend) { reserve(size); }
  Buffer(Backend& backend, std::span<const T> values) : backend_(&backend) { assign(values); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&&) = delete;
  Buffer& operator=(Buffer&&) = delete;
  ~Buffer() { backend_->release(data_); }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }

  /// Makes room for `size` values. If it has to move, it keeps the first `kept` and zeroes the
  /// rest.
  T* reserve(size_t size, size_t kept = 0) {
    if (size <= capacity_) return data_;
    const size_t capacity = std::max(size, capacity_ + capacity_ / 2);
    Buffer old(*backend_);
    swap(old);
    if (kept == 0) Buffer(*backend_).swap(old);  // Its memory may serve again at once.
    data_ = static_cast<T*>(backend_->allocate(capacity * sizeof(T)));
    capacity_ = capacity;
    if (kept > 0) backend_->copy(data_, old.data_, std::min(kept, old.capacity_) * sizeof(T));
    return data_;
  }

  /// For new room that will be written all over. On the host, a page that one thread has read and
  /// another writes stops all of them, so it is cheaper to take the pages at once.
  void takePages() {
    if (backend_->runsOnHost())
      touchPages(adviseHugePages({reinterpret_cast<char*>(data_), capacity_ * sizeof(T)}));
  }

  T* assign(std::span<const T> values) {
    reserve(values.size());
    if (!values.empty()) backend_->copy(data_, values.data(), values.size_bytes());
    return data_;
  }

  /// For values that outlast their use and are only read: a back end on the host needs no copy.
  const T* borrow(std::span<const T> values) {
    return backend_->runsOnHost() && !values.empty() ? values.data() : assign(values);
  }

  template <class Values = std::vector<T>>
  [[nodiscard]] Values download(size_t count, size_t spare = 0) const {
    Values values;
    resizeLarge(values, count, spare);
    if (count > 0) backend_->copy(values.data(), data_, count * sizeof(T));
    return values;
  }

  [[nodiscard]] T read(size_t index) const {
    T value;
    backend_->copy(&value, data_ + index, sizeof(T));
    return value;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  Backend* backend_;
  T* data_ = nullptr;
  size_t capacity_ = 0;
};

}  // namespace mikami
