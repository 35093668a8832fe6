#include "app/client/answers.hpp"

#include "app/scene/own_columns.hpp"

namespace cp::inline app {

Answer& Answers::ask(const PanelSpec& spec, Query query) {
  const auto found = std::ranges::find(questions_, &spec, &Question::spec);
  Question& question =
      found != questions_.end() ? *found : questions_.emplace_back(Question{&spec});
  question.wanted = std::move(query);
  question.wanted.exact = question.answer.exact;
  question.answer.current = question.ticket == 0 && question.sent == question.wanted;
  question.answer.aside = false;
  question.in_frame = question.alive = true;
  return question.answer;
}

void Answers::end_frame() {
  for (Question& question : questions_) {
    question.alive = std::exchange(question.in_frame, false);
    question.wanted.exact = question.answer.exact;
  }
  questions_.remove_if([](const Question& each) { return !each.alive && each.ticket == 0; });
}

void Answers::outdate() {
  for (Question& question : questions_) {
    question.sent = {};
    question.ticket = 0;
    question.answer.progress = 1;
  }
}

std::optional<Request> Answers::due(int ticket, const TablePtr& table) {
  for (Question& question : questions_) {
    if (!question.alive) {
      if (std::exchange(question.ticket, 0) == 0) continue;
      question.sent = {};
      return Request{CancelRequest{Lane::query, question.spec->id}, ticket};
    }
    if (!table && !question.spec->algorithms.empty()) continue;
    const bool reads_columns = (question.spec->reads & reads::columns) != 0;
    if (reads_columns && awaits_own_columns(*table)) continue;
    Answer& answer = question.answer;
    if (answer.table != table) answer.exact = question.wanted.exact = false;
    // A quick answer may finish, so that charts keep up with a drag; a slow one gives way.
    if (question.sent == question.wanted || (question.ticket != 0 && answer.progress == 1))
      continue;
    question.ticket = ticket;
    answer.progress = 1;
    QueryRequest request{question.sent = question.wanted};
    if ((question.spec->reads & reads::classes) != 0) request.classes = table->classes;
    if (reads_columns) request.own.push_back({own_columns(*table)});
    return Request{std::move(request), ticket};
  }
  return std::nullopt;
}

const PanelSpec* Answers::asker(const Reply& reply) const {
  const auto found = std::ranges::find(questions_, reply.ticket, &Question::ticket);
  return found == questions_.end() ? nullptr : found->spec;
}

void Answers::receive(Reply reply, const TablePtr& table) {
  Question& question = *std::ranges::find(questions_, reply.ticket, &Question::ticket);
  question.answer.progress = reply.progress;
  if (reply.progress < 1) return;
  question.ticket = 0;
  question.answer.panel = reply.problem.empty() ? std::move(reply.panel) : Panel{};
  question.answer.problem = std::move(reply.problem);
  question.answer.table = table;
}

bool Answers::settled() const {
  return std::ranges::all_of(questions_, [](const Question& each) {
    return !each.alive || each.answer.aside || (each.ticket == 0 && each.sent == each.wanted);
  });
}

std::vector<const Marks*> Answers::marks(const TablePtr& table) const {
  std::vector<const Marks*> all;
  for (const Question& question : questions_) {
    const TablePtr& own = question.answer.table;
    // They outlast an edit, so that they do not flicker, but not a change of data.
    if (question.alive && own && own->columns() == table->columns())
      all.push_back(&question.answer.panel.marks);
  }
  return all;
}

const Answer* Answers::giving(std::string_view name) const {
  for (const Question& question : questions_) {
    if (question.alive && question.answer.panel.values.has(name)) return &question.answer;
  }
  return nullptr;
}

}  // namespace cp::inline app
