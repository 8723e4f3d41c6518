#pragma once

#include "people/people.hpp"
#include "social/audit_log.hpp"

namespace plaza::social {

/// Lets people look one another up by name, unless they have switched that off. Lives on the
/// control strand.
class Finder {
 public:
  Finder(const settings::Auth& auth, placement::Placement& placement, people::People& people,
         AuditLog& audit);

 private:
  [[nodiscard]] placement::LookUp::Reply look_up(const placement::LookUp& call);
  [[nodiscard]] const std::u32string& letters_of(const std::string& name);
  [[nodiscard]] Async<Result<bool>> set_findable(people::Person& person,
                                                 placement::SetFindable& call);

  const settings::Auth& auth_;
  people::People& people_;
  AuditLog& audit_;
  /// Folding a name takes many times as long as searching it.
  std::unordered_map<std::string, std::u32string> letters_by_name_;
};

/// Cuts the list to what one answer may have. Shorter names go first, so a whole name is found
/// however many others contain it.
void keep_best(placement::LookUp::Reply& found);

}  // namespace plaza::social
