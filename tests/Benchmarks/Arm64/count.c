// A QEMU plugin that counts the Arm64 instructions that each guest thread executes, and the vector ones among them.
// The guest asks for its counts with a system call that Linux does not have: see InstructionCounter.cs.
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#define REPORT_CALL 0x4852

// Version 1 of the plugin interface, as in QEMU 7.2. Debian ships no header for it.
int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*callback)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, void (*callback)(uint64_t, unsigned, int64_t, uint64_t));
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
const void *qemu_plugin_insn_data(const void *instruction);

static __thread struct { uint64_t all, vector; } counts;

static int is_vector(uint32_t code)
{
  return (code & 0x9E000000) == 0x0E000000  // Advanced SIMD arithmetic
      || (code & 0xBE000000) == 0x0C000000  // ld1, st1 and kin
      || (code & 0xFE800000) == 0x3C800000  // ldr and str of a 128-bit register
      || (code & 0xFE000000) == 0xAC000000; // ldp and stp of two
}

static void on_execute(unsigned cpu, void *packed)
{
  counts.all += (uintptr_t)packed >> 16;
  counts.vector += (uintptr_t)packed & 0xFFFF;
}

static void on_translate(uint64_t id, void *block)
{
  uintptr_t all = qemu_plugin_tb_n_insns(block), vector = 0;
  for (size_t i = 0; i < all; i++) {
    uint32_t code;
    memcpy(&code, qemu_plugin_insn_data(qemu_plugin_tb_get_insn(block, i)), sizeof code);
    vector += is_vector(code);
  }
  qemu_plugin_register_vcpu_tb_exec_cb(block, on_execute, 0, (void *)(all << 16 | vector));
}

// Under qemu-user, a file descriptor of the guest is one of the host.
static void on_system_call(uint64_t id, unsigned cpu, int64_t number, uint64_t file)
{
  if (number == REPORT_CALL && pwrite(file, &counts, sizeof counts, 0) != sizeof counts)
    _exit(1);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
  qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
  return 0;
}
