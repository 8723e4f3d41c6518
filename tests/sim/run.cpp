#include "sim/run.hpp"

#include "sim/browsers.hpp"
#include "sim/builders.hpp"
#include "sim/inspection.hpp"
#include "sim/referees.hpp"
#include "sim/weather.hpp"

namespace plaza::sim {
namespace {

using std::chrono::seconds;

constexpr int storms = 3;
constexpr int events_in_a_storm = 400;
constexpr seconds resume_time{15};
/// For a lease to lapse and be found out, and then for sessions to end.
constexpr seconds lull = seconds{20} + resume_time;

class Run {
 public:
  explicit Run(World& world) : world_{world} {
    world.after_step = [this] { model_.watch(); };
    world.on_loss = [this] { model_.note_loss(); };
    choose_settings();
    choose_events();
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { world_.shut_down(); }

  void play() {
    world_.start_all();
    for (int storm = 0; storm < storms; ++storm) {
      for (int count = 0; count < events_in_a_storm; ++count) {
        random_.pick(events_)();
        world_.run_for(random_.delay(pace_));
      }
      weather_.clear();
      world_.run_for(lull);
      inspection_.begin_lull();
      referees_.check_all_answered();
      inspection_.check_records();
      restart_everything();
    }
  }

 private:
  void choose_settings() {
    auto& settings = world_.settings;
    settings["resume.seconds"] = std::to_string(resume_time.count());
    settings["cluster.lease_seconds"] = "5";
    settings["voice.mode"] = "direct";
    settings["cluster.busy_players"] = random_.one_in(2) ? "1" : "100";
    settings["feed.flush_ms"] = random_.one_in(2) ? "0" : "50";
    if (!random_.one_in(4)) settings["limits.chat_per_minute"] = "6000";
    if (random_.one_in(4)) settings["limits.room_players"] = "4";
    if (random_.one_in(3)) settings["limits.idle_rooms"] = "0";
  }

  /// Each run has its own mix, and leaves some kinds out, which lets the others go deeper.
  void choose_events() {
    const auto add = [this](std::size_t usual, auto& actor, auto event) {
      const auto lots = random_.one_in(4) ? 0 : usual << random_.below(3);
      events_.insert(events_.end(), lots, std::bind_front(event, &actor));
    };
    events_.insert(events_.end(), 150, std::bind_front(&Crowd::play, &crowd_));
    events_.insert(events_.end(), 40, std::bind_front(&Crowd::join, &crowd_));
    events_.insert(events_.end(), 4, std::bind_front(&Crowd::join_as_newcomer, &crowd_));
    add(5, crowd_, &Crowd::leave);
    for (const auto act : {&Staff::grant_role, &Staff::lift_ban, &Staff::upload_room,
                           &Staff::edit_room, &Staff::look_around}) {
      add(8, staff_, act);
    }
    for (const auto act : {&Staff::impose, &Staff::lock_room, &Staff::remove_room}) {
      add(4, staff_, act);
    }
    for (const auto act : {&Staff::erase, &Staff::announce, &Staff::sign_out_everywhere}) {
      add(1, staff_, act);
    }
    add(2, staff_, &Staff::change_site);
    for (const auto act : {&Builders::write_in_safe, &Builders::read_safe, &Builders::grant_key,
                           &Builders::peek_into_copy, &Builders::ask_the_way}) {
      add(3, builders_, act);
    }
    add(1, builders_, &Builders::make_copy);
    add(10, referees_, &Referees::give_order);
    add(1, referees_, &Referees::leave);
    add(2, referees_, &Referees::make_or_revoke_token);
    add(6, browsers_, &Browsers::sign_in);
    add(3, browsers_, &Browsers::sign_out);
    add(2, *this, &Run::act_on_unstored_changes);

    const auto rarity = std::size_t{1} << random_.below(5);
    for (const auto fault :
         {&Weather::slow_store, &Weather::fill_store, &Weather::stop_store, &Weather::lose_replies,
          &Weather::restart, &Weather::crash, &Weather::freeze, &Weather::cut_link,
          &Weather::cut_off_machine, &Weather::cut_from_database, &Weather::reset_link,
          &Weather::delay_links, &Weather::slow_down}) {
      if (random_.one_in(2)) continue;
      events_.insert(events_.end(), 4, [this, fault, rarity] {
        if (random_.one_in(rarity)) (weather_.*fault)();
      });
    }
  }

  /// Faults alone seldom end at just the moment that lets a new change overtake a failed one.
  void act_on_unstored_changes() {
    world_.database.health = Database::Health::full;
    world_.journal.note("the store", "is full for a moment");
    crowd_.leave();
    world_.run_for(Millis{100});
    world_.database.health = Database::Health::working;
    random_.one_in(4) ? staff_.impose() : staff_.grant_role();
  }

  void restart_everything() {
    // Longer than a JWT lasts, and than a session does unless it is renewed.
    if (random_.one_in(world_.is_cluster() ? 200 : 20)) world_.run_for(std::chrono::minutes{25});
    const auto seats = inspection_.seats();
    if (random_.one_in(2)) {
      world_.stop_all();
    } else {
      for (auto& machine : world_.machines) machine.kill(random_.one_in(4));
    }
    if (random_.one_in(3)) {
      world_.settings["auth.jwt_secret"] += " and more";
      ++model_.jwt_key;
    }
    // In a cluster, the time to resume in begins when a node leaves, and not when one starts.
    world_.run_for(random_.delay(world_.is_cluster() ? resume_time / 3 : resume_time * 4));
    world_.start_all();
    inspection_.check_resumes(seats);
    inspection_.check_records();
  }

  World& world_;
  Random& random_ = world_.random;
  Model model_{world_};
  Crowd crowd_{model_};
  Staff staff_{model_, crowd_};
  Builders builders_{model_, crowd_, staff_};
  Referees referees_{model_, crowd_};
  Browsers browsers_{model_, crowd_};
  Weather weather_{world_};
  Inspection inspection_{model_, crowd_, staff_};
  const Millis pace_{50 << random_.below(5)};
  std::vector<Task> events_;
};

}  // namespace

RunResult run_seed(std::uint64_t seed, bool prints) {
  World world{seed, seed % 2 == 0 ? 1U : 3U, prints};
  try {
    Run{world}.play();
  } catch (const BrokenPromise& broken) {
    world.journal.fail(broken.what());
  }
  return {world.journal.failure(), world.scheduler.steps(), world.journal.digest()};
}

}  // namespace plaza::sim
