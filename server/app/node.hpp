#pragma once

#include "api/router.hpp"
#include "people/joins.hpp"
#include "people/sign_ins.hpp"
#include "people/wayfinder.hpp"
#include "rooms/admission.hpp"
#include "rooms/map_watcher.hpp"
#include "social/copying.hpp"
#include "social/finder.hpp"
#include "social/moderation.hpp"
#include "sockets/client_session.hpp"

namespace plaza::app {

/// All that a node takes from its surroundings. What is referred to must outlive it.
struct Environment {
  using MakePlacement = std::function<std::unique_ptr<placement::Placement>(
      const runtime::Strand& control, store::Storage&, placement::Node&)>;

  runtime::Runtime& runtime;
  const settings::Settings& settings;
  std::unique_ptr<store::Store> store;
  rooms::MapFolder& maps;
  const identity::PasswordHasher& hasher;
  MakePlacement make_placement;
  identity::Fetch fetch;
};

/// The composition root: a whole server but for its sockets, which the program and the simulation
/// both run. Call start() and stop() on its control strand.
class Node final : placement::Node {
 public:
  /// Throws std::runtime_error where the store or a key is unusable.
  explicit Node(Environment environment);

  /// Decides who is where, and which rooms there are. No click passes through it, and it does
  /// nothing that takes long.
  [[nodiscard]] const runtime::Strand& control() const { return control_; }
  [[nodiscard]] net::Handlers handlers();

  /// Opens the rooms.
  [[nodiscard]] Async<Result<>> open();
  /// Begins to answer calls. In a cluster, the node must be listening by now.
  [[nodiscard]] Async<Result<>> start();
  /// Lets nobody in any more, sends what is left, and stores where everyone is. Sockets stay open.
  /// Fails if anything couldn't be stored.
  [[nodiscard]] Async<Result<>> stop();

  /// Reads the keys for JWTs again, and ends what those that are gone had vouched for. Throws
  /// std::runtime_error for a key that is unusable. Safe from any thread.
  void reload_keys();
  /// Opens /admin once. Only the first call on a store gives one.
  [[nodiscard]] Async<std::optional<std::string>> first_admin_token();

  [[nodiscard]] people::People& people() { return people_; }

 private:
  Async<Result<>> reload_room(std::string key) override;
  Async<Result<>> reload_site() override;
  void abandon_people() override;
  std::size_t players() const override { return catalogue_.players(); }
  bool is_in_use(const std::string& room) const override;
  Async<std::map<std::string, std::string>> map_digests() override { return loader_.map_digests(); }

  Async<> forget_old_data();

  const settings::Settings& settings_;
  runtime::Strand control_;
  identity::AddressLimits addresses_{settings_.limits};
  const std::string signing_key_;
  identity::TokenService tokens_;
  store::Storage storage_;
  std::unique_ptr<placement::Placement> placement_;

  rooms::Site site_{settings_, storage_};
  rooms::Catalogue catalogue_{control_, settings_, tokens_, storage_, site_};
  rooms::RoomLoader loader_;
  rooms::RoomEditor editor_;
  rooms::MapWatcher watcher_;
  rooms::Admission admission_;
  rooms::RoutePlanner routes_{control_, settings_.auth, catalogue_, loader_};

  people::People people_{control_, settings_, storage_, *placement_};
  people::AddressBans bans_{storage_};
  people::Authority authority_{control_, storage_, *placement_, people_, tokens_, bans_};
  people::Attendance attendance_{control_, storage_, *placement_, site_, people_};
  people::Stays stays_{control_, settings_,  storage_, *placement_, catalogue_, loader_,
                       people_,  authority_, tokens_,  bans_,       attendance_};
  people::Travel travel_{control_, storage_,    *placement_, catalogue_, people_,
                         stays_,   attendance_, addresses_,  tokens_,    settings_.auth};
  people::Wayfinder wayfinder_{control_, *placement_, catalogue_, routes_, people_, authority_};
  people::SignIns sign_ins_{control_, settings_.auth, storage_, people_, authority_, stays_};
  people::Joins joins_{settings_, site_,  catalogue_, people_, authority_,
                       tokens_,   stays_, sign_ins_,  travel_};

  social::AuditLog audit_{control_, storage_};
  social::Conversation conversation_{settings_.voice, storage_, *placement_, people_, addresses_};
  social::Finder finder_{settings_.auth, *placement_, people_, audit_};
  social::Moderation moderation_{settings_.auth, storage_, *placement_, catalogue_, people_,
                                 stays_,         travel_,  authority_,  bans_,      audit_};
  social::Copying copying_{control_, settings_, storage_,   *placement_, catalogue_,
                           loader_,  editor_,   authority_, audit_};

  social::BackEnds back_ends_{control_, settings_.auth, storage_, *placement_, catalogue_,
                              loader_,  people_,        travel_,  authority_};

  sockets::Dispatcher dispatcher_{*placement_, conversation_, back_ends_, catalogue_, addresses_};
  sockets::SessionServices sessions_{control_, settings_.limits,      addresses_,
                                     tokens_,  placement_->sockets(), dispatcher_};
  api::Router router_{{control_, settings_, addresses_, tokens_, site_, storage_, *placement_,
                       catalogue_, loader_, editor_, routes_, authority_, audit_}};
  runtime::PeriodicTask forgetting_{control_, std::chrono::minutes{1},
                                    [this] { return forget_old_data(); }};
};

}  // namespace plaza::app
