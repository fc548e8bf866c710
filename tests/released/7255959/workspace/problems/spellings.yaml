function:
  name: ignore
  params:
    p0: Integer
    p1: short
    p2: int32_t
    p3: long long
    p4: long int
    p5: long long int
    p6: int64_t
    p7: unsigned int
    p8: uint32_t
    p9: BigInteger
    p10: float
    p11: Boolean
    p12: Character
    p13: STR
    p14: List[int]
    p15: Sequence[int]
    p16: tuple[int, ...]
    p17: const std::vector<int>&
    p18: array<int>
    p19: java.util.List<Integer>
    p20: ArrayList<Long>
    p21: LinkedList<String>
    p22: typing.Optional[int]
    p23: int | None
    p24: optional<int>
    p25: Union[int, None]
    p26: dict[str, int]
    p27: Mapping[str, int]
    p28: unordered_map<int, int>
    p29: HashMap<Integer, Long>
    p30: TreeMap<String, Double>
    p31: set[int]
    p32: frozenset[int]
    p33: unordered_set<int>
    p34: HashSet<Integer>
    p35: TreeSet<Integer>
    p36: tuple[int, str]
    p37: pair<int, bool>
    p38: Optional[TreeNode]
    p39: TreeNode*
    p40: Optional['ListNode']
    p41: struct ListNode*
  returns: None
