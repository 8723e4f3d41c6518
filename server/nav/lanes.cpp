#include "lanes.hpp"

#include <algorithm>
#include <cstdlib>

#if defined(__x86_64__) && defined(__GNUC__)
#define PLAZA_NAV_AVX2
#include <immintrin.h>
#endif

namespace plaza::nav {
namespace {

// The inner loops have a fixed length, so that compilers vectorise them for any processor.

std::int32_t portable_widest_gap(const std::int32_t* a, const std::int32_t* b, std::size_t count) {
  std::int32_t widest = 0;
  for (const auto* end = a + count; a < end; a += Lanes::gap_block, b += Lanes::gap_block) {
    for (std::size_t i = 0; i < Lanes::gap_block; ++i) {
      widest = std::max(widest, std::abs(a[i] - b[i]));
    }
  }
  return widest;
}

std::uint16_t portable_steepest_rise(const std::uint16_t* from, const std::uint16_t* to,
                                     std::size_t count) {
  std::uint16_t steepest = 0;
  for (std::size_t block = 0; block < count; block += Lanes::rise_block) {
    for (std::size_t i = 0; i < Lanes::rise_block; ++i) {
      const std::uint16_t low = from[block + i];
      const std::uint16_t high = to[block + i];
      steepest = std::max(steepest, static_cast<std::uint16_t>(std::max(high, low) - low));
    }
  }
  return steepest;
}

#ifdef PLAZA_NAV_AVX2

[[gnu::target("avx2")]] __m256i load_block(const void* numbers) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(numbers));
}

[[gnu::target("avx2")]] std::int32_t avx2_widest_gap(const std::int32_t* a, const std::int32_t* b,
                                                     std::size_t count) {
  __m256i widest = _mm256_setzero_si256();
  for (std::size_t i = 0; i < count; i += Lanes::gap_block) {
    const __m256i difference = _mm256_sub_epi32(load_block(a + i), load_block(b + i));
    widest = _mm256_max_epi32(widest, _mm256_abs_epi32(difference));
  }
  __m128i half = _mm_max_epi32(_mm256_castsi256_si128(widest), _mm256_extracti128_si256(widest, 1));
  half = _mm_max_epi32(half, _mm_shuffle_epi32(half, 0b01001110));
  return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, 0b10110001)));
}

[[gnu::target("avx2")]] std::uint16_t avx2_steepest_rise(const std::uint16_t* from,
                                                         const std::uint16_t* to,
                                                         std::size_t count) {
  __m256i steepest = _mm256_setzero_si256();
  for (std::size_t i = 0; i < count; i += Lanes::rise_block) {
    const __m256i rise = _mm256_subs_epu16(load_block(to + i), load_block(from + i));
    steepest = _mm256_max_epu16(steepest, rise);
  }
  const __m128i half =
      _mm_max_epu16(_mm256_castsi256_si128(steepest), _mm256_extracti128_si256(steepest, 1));
  // One instruction finds the least of eight, so complement before and after.
  const __m128i least = _mm_minpos_epu16(_mm_xor_si128(half, _mm_set1_epi16(-1)));
  return static_cast<std::uint16_t>(~_mm_cvtsi128_si32(least));
}

#endif

}  // namespace

const Lanes& Lanes::portable() {
  static constexpr Lanes lanes{portable_widest_gap, portable_steepest_rise};
  return lanes;
}

const Lanes& Lanes::fastest() {
#ifdef PLAZA_NAV_AVX2
  static constexpr Lanes avx2{avx2_widest_gap, avx2_steepest_rise};
  if (__builtin_cpu_supports("avx2")) return avx2;
#endif
  return portable();
}

}  // namespace plaza::nav
