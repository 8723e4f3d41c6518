#include "rooms/edits.hpp"

#include <algorithm>

#include "protocol/json_writer.hpp"

namespace plaza::rooms {
namespace {

std::string encode_row(const Edits::Row& row, const EncodedEdits::Describe& describe) {
  std::string text;
  for (const auto& [x, edit] : row) {
    if (const auto tile = describe(edit)) {
      protocol::write_json(text, *tile);
      text += ',';
    }
  }
  return text;
}

}  // namespace

Edits Edits::with(std::span<const store::TileEdit> changes) const {
  Edits changed = *this;
  std::map<int, Row> touched;
  for (const auto& edit : changes) {
    auto& row = touched[edit.at.y];
    if (const auto old = changed.rows_.extract(edit.at.y)) row = *old.mapped();
    changed.size_ -= row.erase(edit.at.x);
    if (edit == store::TileEdit{edit.at}) continue;
    row.emplace(edit.at.x, edit);
    ++changed.size_;
  }
  for (auto& [y, row] : touched) {
    if (!row.empty()) changed.rows_.emplace(y, std::make_shared<Row>(std::move(row)));
  }
  return changed;
}

store::TileEdit Edits::at(nav::Tile tile) const {
  const auto row = rows_.find(tile.y);
  if (row == rows_.end()) return {tile};
  const auto edit = row->second->find(tile.x);
  return edit == row->second->end() ? store::TileEdit{tile} : edit->second;
}

std::vector<store::TileEdit> Edits::list() const {
  std::vector<store::TileEdit> all;
  for (const auto& [y, row] : rows_) {
    for (const auto& [x, edit] : *row) all.push_back(edit);
  }
  return all;
}

bool operator==(const Edits& one, const Edits& other) {
  return &one == &other ||
         std::ranges::equal(one.rows_, other.rows_, [](const auto& a, const auto& b) {
           return a.second == b.second || *a.second == *b.second;
         });
}

EncodedEdits::EncodedEdits(const Edits& edits, const Describe& describe,
                           const EncodedEdits* earlier) {
  for (const auto& [y, row] : edits.rows()) {
    const bool is_known = earlier != nullptr && earlier->by_row_.contains(row);
    in_order_.push_back(is_known ? earlier->by_row_.at(row)
                                 : std::make_shared<std::string>(encode_row(*row, describe)));
    by_row_.emplace(row, in_order_.back());
  }
}

protocol::Encoded<std::vector<protocol::EditedTile>> EncodedEdits::whole() const {
  std::call_once(joined_, [this] {
    std::string json = "[";
    std::size_t size = json.size();
    for (const auto& row : in_order_) size += row->size();
    json.reserve(size);
    for (const auto& row : in_order_) json += *row;
    if (json.back() == ',') json.pop_back();
    json += ']';
    whole_ = std::make_shared<std::string>(std::move(json));
  });
  return {.json = whole_};
}

}  // namespace plaza::rooms
