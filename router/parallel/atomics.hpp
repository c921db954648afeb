#pragma once

#include <atomic>

#ifdef __CUDACC__
#include <cuda/atomic>
#endif

#include "router/model/host_device.hpp"

namespace mikami {

/// Updates of words that other threads update too. Each returns the value before. They order
/// nothing else: results are read after a barrier or in a later step.
struct Atomic {
#ifdef __CUDA_ARCH__
  template <class T>
  using Ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
  static constexpr auto kRelaxed = cuda::memory_order_relaxed;
#else
  template <class T>
  using Ref = std::atomic_ref<T>;
  static constexpr auto kRelaxed = std::memory_order_relaxed;
#endif

  template <class T>
  MIKAMI_HD static T load(T& word) {
    return Ref<T>(word).load(kRelaxed);
  }
  template <class T>
  MIKAMI_HD static T exchange(T& word, T value) {
    return Ref<T>(word).exchange(value, kRelaxed);
  }
  template <class T>
  MIKAMI_HD static T add(T& word, T value) {
    return Ref<T>(word).fetch_add(value, kRelaxed);
  }
  template <class T>
  MIKAMI_HD static T setBits(T& word, T bits) {
    return Ref<T>(word).fetch_or(bits, kRelaxed);
  }

  /// Replaces the word by `change(word)`.
  template <class T, class Change>
  MIKAMI_HD static T update(T& word, Change change) {
    T seen = load(word);
    while (change(seen) != seen &&
           !Ref<T>(word).compare_exchange_weak(seen, change(seen), kRelaxed)) {
    }
    return seen;
  }

  template <class T>
  MIKAMI_HD static T min(T& word, T value) {
#ifdef __CUDA_ARCH__
    return Ref<T>(word).fetch_min(value, kRelaxed);
#else
    return update(word, [value](T seen) { return value < seen ? value : seen; });
#endif
  }
  template <class T>
  MIKAMI_HD static T max(T& word, T value) {
#ifdef __CUDA_ARCH__
    return Ref<T>(word).fetch_max(value, kRelaxed);
#else
    return update(word, [value](T seen) { return value > seen ? value : seen; });
#endif
  }
};

/// The same updates, for words that only one thread sees.
struct Exclusive {
  template <class T>
  MIKAMI_HD static T load(const T& word) {
    return word;
  }
  template <class T, class Change>
  MIKAMI_HD static T update(T& word, Change change) {
    const T seen = word;
    word = change(seen);
    return seen;
  }
  template <class T>
  MIKAMI_HD static T exchange(T& word, T value) {
    return update(word, [value](T /*seen*/) { return value; });
  }
  template <class T>
  MIKAMI_HD static T add(T& word, T value) {
    return update(word, [value](T seen) { return seen + value; });
  }
  template <class T>
  MIKAMI_HD static T setBits(T& word, T bits) {
    return update(word, [bits](T seen) { return seen | bits; });
  }
  template <class T>
  MIKAMI_HD static T min(T& word, T value) {
    return update(word, [value](T seen) { return value < seen ? value : seen; });
  }
  template <class T>
  MIKAMI_HD static T max(T& word, T value) {
    return update(word, [value](T seen) { return value > seen ? value : seen; });
  }
};

}  // namespace mikami
