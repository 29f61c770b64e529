// What Python cannot do itself: a copy that no thread disturbs, and saving as the programs do.
#pragma once

#include <cerrno>
#include <string_view>

#include "calls.hpp"
#include "programs/save_report.hpp"

namespace dodeca::python {

/// The content of memoryviews, end to end. It keeps the GIL, so that no other thread writes to them
/// meanwhile, and hears signals between one view and the next.
inline nb::object join(const nb::tuple& views) {
    std::size_t size = 0;
    for (const nb::handle view : views) size += nb::cast<std::size_t>(view.attr("nbytes"));
    return make<char>(size, [&](char* out) {
        for (const nb::handle view : views) {
            Py_buffer buffer;
            if (!PyMemoryView_Check(view.ptr())) throw nb::type_error("expected a memoryview");
            if (PyObject_GetBuffer(view.ptr(), &buffer, PyBUF_FULL_RO) != 0)
                nb::raise_python_error();
            const int status = PyBuffer_ToContiguous(out, &buffer, buffer.len, 'C');
            out += buffer.len;
            PyBuffer_Release(&buffer);
            if (status != 0 || PyErr_CheckSignals() != 0) nb::raise_python_error();
        }
    });
}

/// Returns errno, or 0.
inline int write_file(Bytes path, Bytes content) {
    const char* name = path.c_str();
    const std::string_view text(content.c_str(), content.size());
    const nb::gil_scoped_release release;
    return dodeca::saving::write_file(name, text) ? 0 : errno;
}

inline void bind_plumbing(nb::module_& module) {
    module.def("join", join)
        .def("is_held", [](Bytes path) { return dodeca::saving::descriptor_of(path.c_str()) >= 0; })
        .def("write_file", write_file);
}

}  // namespace dodeca::python
