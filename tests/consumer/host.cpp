// Unloads the plugin straight after each fit. A worker thread that outlived its code would crash this program.
#include <chrono>
#include <dlfcn.h>
#include <iostream>
#include <thread>

namespace {

const char* fault_of(const char* path) {
    for (int round = 0; round < 20; ++round) {
        void* plugin = dlopen(path, RTLD_NOW);
        if (plugin == nullptr) return dlerror();
        bool converged = false;
        const auto fit = [&] { converged = reinterpret_cast<bool (*)()>(dlsym(plugin, "fit"))(); };
        round % 2 == 0 ? std::thread(fit).join() : fit();
        dlclose(plugin);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        if (!converged) return "The fit did not converge.";
        if (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != nullptr) return "The plugin stayed loaded.";
    }
    return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
    const char* fault = argc == 2 ? fault_of(argv[1]) : "Usage: host PLUGIN";
    if (fault != nullptr) std::cerr << fault << '\n';
    return fault == nullptr ? 0 : 1;
}
