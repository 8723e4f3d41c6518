#include "simd_kernels.hpp"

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
  for (const auto* end = a + count; a < end;
       a += SimdKernels::int_block, b += SimdKernels::int_block) {
    for (std::size_t i = 0; i < SimdKernels::int_block; ++i) {
      widest = std::max(widest, std::abs(a[i] - b[i]));
    }
  }
  return widest;
}

SimdKernels::Differences portable_widest_gaps(const std::uint16_t* row,
                                              const SimdKernels::Ends& ends, std::size_t count) {
  const auto widest_to = [&](const auto& end) {
    std::uint16_t widest = 0;
    for (std::size_t block = 0; block < count; block += SimdKernels::short_block) {
      for (std::size_t lane = 0; lane < SimdKernels::short_block; ++lane) {
        const std::uint16_t here = row[block + lane] & ends.mask[block + lane];
        const std::uint16_t there = end[block + lane];
        widest = std::max<std::uint16_t>(widest, std::max(here, there) - std::min(here, there));
      }
    }
    return widest;
  };
  return {widest_to(ends.start), widest_to(ends.goal)};
}

#ifdef PLAZA_NAV_AVX2

[[gnu::target("avx2")]] __m256i load_block(const void* numbers) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(numbers));
}

[[gnu::target("avx2")]] std::int32_t avx2_widest_gap(const std::int32_t* a, const std::int32_t* b,
                                                     std::size_t count) {
  __m256i widest = _mm256_setzero_si256();
  for (std::size_t i = 0; i < count; i += SimdKernels::int_block) {
    const __m256i difference = _mm256_sub_epi32(load_block(a + i), load_block(b + i));
    widest = _mm256_max_epi32(widest, _mm256_abs_epi32(difference));
  }
  __m128i half = _mm_max_epi32(_mm256_castsi256_si128(widest), _mm256_extracti128_si256(widest, 1));
  half = _mm_max_epi32(half, _mm_shuffle_epi32(half, 0b01001110));
  return _mm_cvtsi128_si32(_mm_max_epi32(half, _mm_shuffle_epi32(half, 0b10110001)));
}

[[gnu::target("avx2")]] __m256i short_gaps(__m256i a, __m256i b) {
  return _mm256_sub_epi16(_mm256_max_epu16(a, b), _mm256_min_epu16(a, b));
}

[[gnu::target("avx2")]] std::uint16_t greatest_short(__m256i shorts) {
  const __m128i half =
      _mm_max_epu16(_mm256_castsi256_si128(shorts), _mm256_extracti128_si256(shorts, 1));
  // One instruction finds the least of eight, so complement before and after.
  const __m128i least = _mm_minpos_epu16(_mm_xor_si128(half, _mm_set1_epi16(-1)));
  return static_cast<std::uint16_t>(~_mm_cvtsi128_si32(least));
}

[[gnu::target("avx2")]] SimdKernels::Differences avx2_widest_gaps(const std::uint16_t* row,
                                                                  const SimdKernels::Ends& ends,
                                                                  std::size_t count) {
  __m256i start = _mm256_setzero_si256();
  __m256i goal = start;
  for (std::size_t i = 0; i < count; i += SimdKernels::short_block) {
    const __m256i block = _mm256_and_si256(load_block(row + i), load_block(&ends.mask[i]));
    start = _mm256_max_epu16(start, short_gaps(block, load_block(&ends.start[i])));
    goal = _mm256_max_epu16(goal, short_gaps(block, load_block(&ends.goal[i])));
  }
  return {greatest_short(start), greatest_short(goal)};
}

#endif

}  // namespace

const SimdKernels& SimdKernels::portable() {
  static constexpr SimdKernels kernels{portable_widest_gap, portable_widest_gaps};
  return kernels;
}

const SimdKernels& SimdKernels::fastest() {
#ifdef PLAZA_NAV_AVX2
  static constexpr SimdKernels avx2{avx2_widest_gap, avx2_widest_gaps};
  if (__builtin_cpu_supports("avx2")) return avx2;
#endif
  return portable();
}

}  // namespace plaza::nav
