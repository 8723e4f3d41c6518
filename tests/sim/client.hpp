#pragma once

#include "bot/verifier.hpp"
#include "sim/model.hpp"
#include "sim/spacing.hpp"

namespace plaza::sim {

/// One socket's user, who holds all that arrives to the promises.
class Client {
 public:
  /// Gets a request's answer, and the moment at which the request was sent.
  using OnAnswer = std::function<void(const protocol::EventBody&, Moment)>;

  /// Joins with a token, a resume secret, both, or as a new guest with neither.
  struct Login {
    std::optional<Credential> token;
    std::optional<Credential> secret;
    std::string address;
  };

  Client(Model& model, std::size_t number, Machine& machine, Login login, protocol::Join join);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { socket->lose(); }

  void ask(protocol::RequestBody request, OnAnswer on_answer = {});

  [[nodiscard]] bool is_playing() const { return socket->is_open() && session_; }
  /// Of one who has been welcomed.
  [[nodiscard]] const Credential& session() const { return *session_; }
  [[nodiscard]] Person& person() const { return *session_->person; }
  [[nodiscard]] PlayerId player() const { return player_; }
  [[nodiscard]] const std::string& room() const { return room_; }
  [[nodiscard]] const auto& walks() const { return verifier_.walks(); }
  [[nodiscard]] bool sees_everyone() const { return sees_everyone_; }
  [[nodiscard]] bool is_waiting() const { return !unanswered_.empty(); }
  [[nodiscard]] std::optional<ErrorCode> refusal() const { return refusal_; }

  const std::shared_ptr<Socket> socket;
  [[nodiscard]] const std::vector<PlayerId>& call() const { return call_; }

 private:
  struct Question {
    Moment sent = 0;
    OnAnswer on_answer;
  };

  void take(const protocol::Event& event);
  void take_answer_to_join(const protocol::EventBody& answer, const Login& login,
                           const ActPtr& act);
  void check_welcome(const protocol::Welcome& welcome);
  void check_contents(const protocol::Welcome& welcome, const Room& room);
  /// Null for a line that nobody said.
  Line* check_line(const protocol::Line& heard);
  void check_order(Line& line);
  void check_spacing(const protocol::EventBody& event);
  void check_call(const protocol::InCall& call);
  void check_signal(const protocol::Signalled& signal);
  void complain(std::string_view what) { model_.fail(socket->name() + ": " + std::string{what}); }

  Model& model_;
  const std::size_t number_;
  const bool sees_everyone_;
  bot::Verifier verifier_{"hall", map_grid(),
                          [this](const std::string& fault) { complain(fault); }};
  /// Nothing unless the room is solid.
  std::optional<Spacing> spacing_;
  std::int64_t last_request_ = 0;
  std::map<std::int64_t, Question> unanswered_;
  std::optional<ErrorCode> refusal_;
  std::optional<Credential> session_;
  PlayerId player_{};
  std::string room_;
  std::vector<PlayerId> call_;
  /// When the last request was sent that a welcome answered.
  Moment entering_since_ = 0;
  std::size_t lines_heard_ = 0;
  /// For each other client, the place there of the last line that both got.
  std::map<std::size_t, std::size_t> last_shared_;
};

}  // namespace plaza::sim
