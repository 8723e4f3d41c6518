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
                                              const SimdKernels::Ends& ends) {
  const auto gap = [](std::uint16_t a, std::uint16_t b) -> std::uint16_t {
    return std::max(a, b) - std::min(a, b);
  };
  std::uint16_t start = 0;
  std::uint16_t goal = 0;
  for (std::size_t column = 0; column < SimdKernels::most_shorts; ++column) {
    const std::uint16_t here = ends.cuts.apply(column, row[column]);
    start = std::max(start, gap(here, ends.start[column]));
    goal = std::max(goal, gap(here, ends.goal[column]));
  }
  return {start, goal};
}

int portable_steepest_rise(const std::uint16_t* from, const std::uint16_t* to) {
  std::uint16_t steepest = 0;
  for (std::size_t column = 0; column < SimdKernels::most_shorts; ++column) {
    steepest = std::max<std::uint16_t>(steepest, std::max(to[column], from[column]) - from[column]);
  }
  return steepest;
}

#ifdef PLAZA_NAV_AVX2

constexpr std::size_t short_block = sizeof(__m256i) / sizeof(std::uint16_t);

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
                                                                  const SimdKernels::Ends& ends) {
  __m256i start = _mm256_setzero_si256();
  __m256i goal = start;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < SimdKernels::most_shorts; i += short_block) {
    const __m256i uncut = load_block(row + i);
    const __m256i block =
        _mm256_add_epi16(_mm256_min_epu16(uncut, load_block(&ends.cuts.low[i])),
                         _mm256_subs_epu16(uncut, load_block(&ends.cuts.high[i])));
    start = _mm256_max_epu16(start, short_gaps(block, load_block(&ends.start[i])));
    goal = _mm256_max_epu16(goal, short_gaps(block, load_block(&ends.goal[i])));
  }
  return {greatest_short(start), greatest_short(goal)};
}

[[gnu::target("avx2")]] int avx2_steepest_rise(const std::uint16_t* from, const std::uint16_t* to) {
  return greatest_short(_mm256_max_epu16(
      _mm256_subs_epu16(load_block(to), load_block(from)),
      _mm256_subs_epu16(load_block(to + short_block), load_block(from + short_block))));
}

#endif

}  // namespace

const SimdKernels& SimdKernels::portable() {
  static constexpr SimdKernels kernels{portable_widest_gap, portable_widest_gaps,
                                       portable_steepest_rise};
  return kernels;
}

const SimdKernels& SimdKernels::fastest() {
#ifdef PLAZA_NAV_AVX2
  static constexpr SimdKernels avx2{avx2_widest_gap, avx2_widest_gaps, avx2_steepest_rise};
  if (__builtin_cpu_supports("avx2")) return avx2;
#endif
  return portable();
}

}  // namespace plaza::nav
