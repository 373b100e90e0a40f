// Prints the option table inside libclang-cpp, one option a line. Release 23 is packaged without
// headers, so the few structures needed are described here by their layout. RELEASE is the major.
#include <cstdio>
#include <string>

struct Span {
  const void *data;
  size_t size;
};

struct Option {
#if RELEASE < 20
  Span prefixes, spelling;
#else
  unsigned prefixes, spelling;
#endif
  const char *help;
#if RELEASE >= 19
  const void *help_variants[2];
#endif
  const char *placeholder;
  unsigned id;
  unsigned char kind, value_count;
  unsigned flags, visibility;
  unsigned short group, alias;
  const char *alias_values, *values;
#if RELEASE >= 22
  unsigned subcommands;
#endif
};

struct Table {
  const void *vtable;
#if RELEASE >= 20
  const Span *strings;
  Span prefixes;
#endif
  Span options;
};

namespace clang {
#if RELEASE < 22
namespace driver {
const Table &getDriverOptTable();
}
using namespace driver;
#else
const Table &getDriverOptTable();
#endif
}

static const Table &table = clang::getDriverOptTable();
static const Option *options = static_cast<const Option *>(table.options.data);

#if RELEASE < 20
static std::string text(Span span) { return {static_cast<const char *>(span.data), span.size}; }
static size_t prefixCount(const Option &option) { return option.prefixes.size; }
static std::string prefix(const Option &option, size_t index) {
  return text(static_cast<const Span *>(option.prefixes.data)[index]);
}
#else
static std::string text(unsigned offset) { return static_cast<const char *>(table.strings->data) + offset; }
static const unsigned *prefixList(const Option &option) {
  return static_cast<const unsigned *>(table.prefixes.data) + option.prefixes;
}
static size_t prefixCount(const Option &option) { return prefixList(option)[0]; }
static std::string prefix(const Option &option, size_t index) { return text(prefixList(option)[index + 1]); }
#endif

static std::string spellingOf(unsigned id) { return id ? text(options[id - 1].spelling) : ""; }

int main() {
  for (size_t index = 0; index < table.options.size; ++index) {
    const Option &option = options[index];
    std::string prefixes, aliasValues;
    for (size_t i = 0; i < prefixCount(option); ++i) prefixes += (i ? " " : "") + prefix(option, i);
    for (const char *value = option.alias_values; value && *value; value += std::string(value).size() + 1)
      aliasValues += (aliasValues.empty() ? "" : ",") + std::string(value);
    std::printf("%s\t%s\t%u\t%u\t%u\t%u\t%s\t%s\t%s\t%s\n", text(option.spelling).c_str(), prefixes.c_str(),
                option.kind, option.value_count, option.flags, option.visibility, spellingOf(option.group).c_str(),
                spellingOf(option.alias).c_str(), aliasValues.c_str(), option.values ? option.values : "");
  }
}
