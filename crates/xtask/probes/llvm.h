// The types of LLVM that several probes use, and the way that they all print.
//
// Not every release is packaged with headers, so the probes declare what they call and describe
// each structure by its layout. The macro RELEASE is the major release.
#pragma once
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace llvm {
struct StringRef {
  const char *data;
  size_t size;
  StringRef(const char *text = "") : data(text), size(std::strlen(text)) {}
  StringRef(const std::string &text) : data(text.data()), size(text.size()) {}
  std::string str() const { return size ? std::string(data, size) : ""; }
  operator std::string() const { return str(); }
};

template <class T> struct ArrayRef {
  const T *data;
  size_t size;
  const T *begin() const { return data; }
  const T *end() const { return data + size; }
};

// Roomy enough that LLVM never has to grow it.
template <class T> struct SmallVectorImpl {
  T *data = storage;
  unsigned size = 0, capacity = 1024;
  T storage[1024];
  const T *begin() const { return data; }
  const T *end() const { return data + size; }
};

struct StringMapImpl {
  // The key follows the entry.
  struct Entry {
    size_t length;
    bool value;
  };
  StringMapImpl(unsigned capacity, unsigned entrySize);
  Entry **buckets;
  unsigned bucketCount, others[8];

  // In the order in which LLVM visits them.
  std::vector<std::pair<std::string, bool>> entries() const {
    std::vector<std::pair<std::string, bool>> found;
    for (const Entry *entry : ArrayRef<Entry *>{buckets, bucketCount})
      if (entry) found.emplace_back(std::string(reinterpret_cast<const char *>(entry + 1), entry->length), entry->value);
    return found;
  }
};
struct MallocAllocator;
template <class Value, class Allocator = MallocAllocator> struct StringMap : StringMapImpl {
  StringMap() : StringMapImpl(512, sizeof(Entry)) {}
};

struct Twine {
  const char *text, *unused[3] = {};
  unsigned char kinds[2] = {3, 1}; // A C string, then nothing.
};

struct Triple {
  enum SubArchType { NoSubArch };
  explicit Triple(const Twine &);
  std::string text;
  int arch;
  SubArchType subarch;
  int vendor, os, environment, objectFormat;
};
} // namespace llvm

template <class List> std::string joined(const List &list, const char *separator = " ") {
  std::string text;
  const char *before = "";
  for (std::string item : list) text += std::exchange(before, separator) + item;
  return text;
}

// One line of tab-separated cells.
inline void print(const std::vector<std::string> &cells) { std::puts(joined(cells, "\t").c_str()); }
