#pragma once

#include <type_traits>

#include "store/sql/query.hpp"
#include "store/store.hpp"

namespace plaza::store::sql {

/// Does `work(connection)` as one transaction.
template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
StoreResult<Result> transact(Connection& connection, Access access, const Work& work) {
  try {
    Transaction transaction{connection, access};
    if constexpr (std::is_void_v<Result>) {
      work(connection);
      transaction.commit();
      return {};
    } else {
      auto result = work(connection);
      transaction.commit();
      return result;
    }
  } catch (const Error& error) {
    return tl::make_unexpected(Failure{error.what(), error.detail});
  }
}

}  // namespace plaza::store::sql
