#pragma once

#include <cstdint>

/// The keys of advisory locks, which all programs on a database share.
namespace plaza::store::postgres::lock {

/// "Plza". By itself, the key that servers hold; before each of the others, what marks it as ours.
constexpr std::int64_t plaza = 0x506c7a61;
/// Held while the schema is brought up to date.
constexpr std::int64_t migration = 1;
/// Held while a node enters, so that two with different secrets can't both be the first.
constexpr std::int64_t entry = 2;

}  // namespace plaza::store::postgres::lock
