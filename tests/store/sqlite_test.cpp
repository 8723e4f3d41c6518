// What is particular to a store in a file.

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "store/open.hpp"
#include "store/sql/query.hpp"
#include "store/sqlite/schema.hpp"
#include "tests/store/samples.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::store {
namespace {

namespace fs = std::filesystem;
using namespace samples;
using testing::HasSubstr;
using testing::Not;

std::string read_file(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream{file, std::ios::binary}.rdbuf();
  return bytes.str();
}

/// While it lasts, no file of this process can grow past a size. It binds root too.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

class Sqlite : public testing::Test {
 protected:
  void run_script(const std::string& script) const {
    disk::make_private_file(file);
    sqlite::Connection connection{file};
    connection.execute_script(script);
  }

  /// Leaves out the lock, and the index that SQLite derives from the log.
  [[nodiscard]] TextByKey files() const {
    TextByKey found;
    for (const auto& entry : fs::directory_iterator{data}) {
      const auto name = entry.path().filename().string();
      if (!name.ends_with(".lock") && !name.ends_with("-shm")) found[name] = read_file(entry);
    }
    return found;
  }

  [[nodiscard]] bool on_disk(std::string_view text) const {
    for (const auto& [name, bytes] : files()) {
      if (bytes.find(text) != std::string::npos) return true;
    }
    return false;
  }

  void expect_refused_untouched(const std::string& cause) const {
    const auto before = files();
    const auto failure = failure_of(open_store(data));
    EXPECT_THAT(failure, HasSubstr(cause));
    EXPECT_THAT(failure, HasSubstr(file.string()));
    EXPECT_TRUE(files() == before);
  }

  tests::ScratchFolder folder;
  fs::path data = folder.path();
  fs::path file = data / "plaza.db";
};

TEST_F(Sqlite, MakesAFolderAndFilesThatOnlyTheOwnerCanRead) {
  const auto fresh = data / "déjà vu?/data/";
  const auto store = must(open_store(fresh));
  save_all(*store);
  EXPECT_EQ(fs::status(fresh).permissions(), fs::perms{0700});
  for (const auto* name : {"plaza.db", "plaza.db-wal", "plaza.db-shm", "plaza.db.lock"}) {
    EXPECT_EQ(fs::status(fresh / name).permissions(), fs::perms{0600}) << name;
  }
}

TEST_F(Sqlite, ClosesAFileThatWasCopiedInOpenToAll) {
  must(open_store(data));
  fs::permissions(file, fs::perms{0666});
  const auto store = must(open_store(data));
  for (const auto* ending : {"", "-wal", "-shm"}) {
    EXPECT_EQ(fs::status(file.string() + ending).permissions(), fs::perms{0600}) << ending;
  }
}

TEST_F(Sqlite, SyncsItsLogAtEveryCommit) {
  sqlite::Connection connection{folder.write("plaza.db", "")};
  connection.start_writing();
  EXPECT_EQ(sql::select<std::string>(connection, "PRAGMA journal_mode").at(0), "wal");
  EXPECT_EQ(sql::select<int>(connection, "PRAGMA synchronous").at(0), 2);
}

TEST_F(Sqlite, RefusesASecondServerUntilTheFirstHasGone) {
  auto first = must(open_store(data));
  fs::create_symlink(file, data / "alias.db");
  EXPECT_THAT(failure_of(open_store(data)), HasSubstr("Another server"));
  EXPECT_THAT(failure_of(open_store({}, "sqlite:" + (data / "alias.db").string())),
              HasSubstr("Another server"));
  save_all(*first);
  first.reset();
  EXPECT_EQ(contents(*must(open_store(data))), all());
}

TEST_F(Sqlite, OpensVersion1Whole) {
  run_script(read_file("tests/store/version_1.sql"));
  const auto store = must(open_store(data));
  EXPECT_EQ(contents(*store), all());
  EXPECT_EQ(must(store->secret("signer", "fresh")), "kept");
  EXPECT_GT(must(store->reserve_players(1, {})), bo.player);
}

TEST_F(Sqlite, MigratesByAllStepsOrNone) {
  save_all(*must(open_store(data)));
  std::vector steps(sqlite::migrations().begin(), sqlite::migrations().end());
  steps.emplace_back("ALTER TABLE people ADD mood TEXT DEFAULT 'calm'");
  steps.emplace_back("UPDATE nowhere SET x = 1");
  {
    sqlite::Connection connection{file};
    EXPECT_THROW(sqlite::migrate(connection, steps), sql::Error);
  }
  EXPECT_EQ(contents(*must(open_store(data))), all());

  steps.back() = "UPDATE people SET mood = mood || '!'";
  sqlite::Connection connection{file};
  sqlite::migrate(connection, steps);
  sqlite::migrate(connection, steps);
  EXPECT_THAT(sql::select<std::string>(connection, "SELECT mood FROM people"),
              testing::ElementsAre("calm!", "calm!"));
}

TEST_F(Sqlite, RefusesNewerData) {
  must(open_store(data));
  run_script("PRAGMA user_version = 1000");
  expect_refused_untouched("newer version");
}

TEST_F(Sqlite, RefusesNewerDataThatACrashLeftInTheLog) {
  const tests::ScratchFolder running;
  must(open_store(running.path()));
  sqlite::Connection newer{running.path() / "plaza.db"};
  newer.execute_script("PRAGMA user_version = 1000");
  fs::copy(running.path(), data);
  ASSERT_GT(fs::file_size(data / "plaza.db-wal"), 0U);
  expect_refused_untouched("newer version");
}

TEST_F(Sqlite, RefusesAnotherProgramsDatabase) {
  run_script("CREATE TABLE recipes (name)");
  expect_refused_untouched("another program's");
}

TEST_F(Sqlite, RefusesAFileThatIsNoDatabase) {
  for (const auto* text : {"Things to buy: milk, eggs and a larger disk.\n", "x"}) {
    folder.write("plaza.db", text);
    expect_refused_untouched("isn't a database");
  }
}

TEST_F(Sqlite, RefusesADamagedFile) {
  save_all(*must(open_store(data)));
  auto bytes = read_file(file);
  folder.write("plaza.db", bytes.substr(0, bytes.size() / 2));
  expect_refused_untouched("damaged");
  folder.write("plaza.db", bytes.replace(3 * 4096UL, 4096, 4096, 'x'));
  expect_refused_untouched("damaged");
}

TEST_F(Sqlite, RefusesAFileInPlaceOfTheFolder) {
  EXPECT_THAT(failure_of(open_store(folder.write("notes", ""))), HasSubstr("Not a directory"));
}

TEST_F(Sqlite, AFullDiskFailsTheCallAndNoLaterOne) {
  const auto store = must(open_store(data));
  save_all(*store);
  // The larger one overflows SQLite's cache, and so fails before its commit.
  for (const std::size_t size : {100'000, 5'000'000}) {
    const FileSizeLimit limit{fs::file_size(data / "plaza.db-wal") + 10'000};
    const auto failure = failure_of(
        store->save_upload("cafe", {"m", {{"m", std::string(size, 'x')}}}, stamp, {}, true));
    EXPECT_THAT(failure, HasSubstr("disk is full"));
    EXPECT_THAT(failure, Not(HasSubstr(data.string())));
    EXPECT_EQ(contents(*store), all());
  }
  must(store->save_edits("park", edits));
  EXPECT_EQ(room(*store, "park").edits, edits);
}

TEST_F(Sqlite, NamesAFullOrReadOnlyDatabase) {
  sqlite::Connection connection{folder.write("plaza.db", "")};
  const auto write = [&] { sql::run(connection, "CREATE TABLE more (bytes)"); };
  connection.execute_script("PRAGMA max_page_count = 1");
  EXPECT_THAT(write, testing::ThrowsMessage<sql::Error>(HasSubstr("disk is full")));
  connection.execute_script("PRAGMA query_only = ON");
  EXPECT_THAT(write, testing::ThrowsMessage<sql::Error>(HasSubstr("read-only")));
}

TEST_F(Sqlite, DoesNotPretendToWriteToADeletedFile) {
  const auto store = must(open_store(data));
  fs::remove_all(data);
  EXPECT_THAT(failure_of(store->save_edits("cafe", edits)), HasSubstr("moved or deleted"));
}

TEST_F(Sqlite, WhatIsErasedLeavesTheDiskWhileTheStoreIsOpen) {
  const auto store = must(open_store(data));
  // Rows that grow and shrink move between pages, which leaves copies behind.
  std::minstd_rand random{1};
  std::vector<Account> people;
  for (int round = 0; round < 6; ++round) {
    Batch batch;
    for (int i = 0; i < 1000; ++i) {
      const auto number = static_cast<std::int64_t>(random() % 1000 + 1);
      const store::Profile profile{'<' + std::to_string(number) + '>',
                                   std::string(random() % 200, 'r')};
      people.push_back({"guest:" + std::to_string(number), PlayerId{number}, profile});
      batch = with_account(people.back(), std::move(batch));
    }
    must(store->save(batch));
  }
  must(store->save_upload("cafe", upload, stamp, {}, false));
  must(store->save({.chat = {line}}));
  ASSERT_TRUE(on_disk(line.text));
  must(store->forget(at(0), Time::max(), at(0)));
  EXPECT_FALSE(on_disk(line.text));

  const auto bytes = read_file(file);
  const auto copied = std::ranges::find_if(people, [&](const auto& each) {
    return bytes.find(each.profile.name) != bytes.rfind(each.profile.name);
  });
  ASSERT_NE(copied, people.end());
  must(store->erase_person(copied->id, {}));
  EXPECT_FALSE(on_disk(copied->profile.name));
}

TEST_F(Sqlite, AWipeThatAReaderHeldUpIsFinishedLater) {
  const auto store = must(open_store(data));
  save_all(*store);
  {
    sqlite::Connection backup{file};
    const sql::Transaction reading{backup, sql::Access::read};
    sql::run(backup, "SELECT * FROM chat");
    must(store->erase_person(bo.id, {}));
    ASSERT_TRUE(on_disk(line.text));
  }
  must(store->forget(at(0), at(0), at(0)));
  EXPECT_FALSE(on_disk(line.text));
}

TEST_F(Sqlite, ACopyOfAnOpenStoreOpensWhole) {
  const auto store = must(open_store(data));
  save_all(*store);
  const tests::ScratchFolder copy;
  {
    const FileSizeLimit limit{40'000};
    EXPECT_THAT(failure_of(copy_store(data, {}, copy.path())), HasSubstr("disk is full"));
    EXPECT_TRUE(fs::is_empty(copy.path()));
  }
  must(copy_store(data, {}, copy.path()));
  must(store->remove_room("cafe"));
  EXPECT_THAT(failure_of(copy_store(data, {}, copy.path())), HasSubstr("already there"));
  EXPECT_EQ(contents(*must(open_store(copy.path()))), all());
}

TEST_F(Sqlite, AUrlNamesTheFile) {
  save_all(*must(open_store(data)));
  for (const std::string start : {"sqlite:", "sqlite://", "sqlite:///", "SQLite3:"}) {
    EXPECT_EQ(contents(*must(open_store(data / "unused", start + file.string()))), all()) << start;
  }
  EXPECT_EQ(contents(*must(open_store({}, "sqlite:" + relative(file).string()))), all());
}

TEST_F(Sqlite, AnyOtherUrlIsRefusedWithoutItsPassword) {
  const std::map<std::string, std::string> causes{
      {"mysql://ada:hunter2@localhost/plaza", "can't use a mysql://"},
      {"host=localhost password=hunter2", "no scheme"},
      {"hunter2:hunter2@localhost", "no scheme"},
      {"sqlite:", "names no file"},
      {"sqlite::memory:", "names no file"},
      {"sqlite:a.db?password=hunter2", "no options"},
  };
  for (const auto& [url, cause] : causes) {
    EXPECT_THAT(failure_of(open_store(data, url)),
                testing::AllOf(HasSubstr(cause), Not(HasSubstr("hunter2"))));
  }
  EXPECT_TRUE(fs::is_empty(data));
}

}  // namespace
}  // namespace plaza::store
